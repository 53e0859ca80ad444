# The only description of the graph. params.yaml lists what to build; Prefect runs these same stages.
# A stage depends on the code that it imports: ${code} is the library in its checkout, and its version stamps elsewhere.

vars: [.emolib/take_in/switch.yaml]

metrics: [results/metrics]

plots:
  - data/report/plots/targets: {template: bar_horizontal, x: value, y: target, x_label: F1 or Pearson's r}
  - data/report/plots/confusion: {template: confusion, x: predicted, y: actual}
  - data/report/plots/curves: {template: linear, x: epoch, y: value}

stages:
  # Added files lie outside DVC's sight, so this stage looks at them on every run. It exists once a file has been added.
  take_in:
    foreach: ${take_in}
    do:
      cmd: python -m tasks.take_in
      always_changed: true
      deps:
        - tasks/take_in.py
      outs:
        - .emolib/take_in/marker: {cache: false, persist: true}

  fetch:
    foreach: ${sources}
    do:
      cmd: python -m tasks.fetch ${item}
      deps:
        - tasks/fetch.py
        - ${code}/stages/fetch.py
        - ${code}/sources/card.py
        - ${code}/sources/cards/${item}.yaml
        - ${code}/sources/fetch.py
        - ${code}/sources/bundled
      outs:
        - data/raw/${item}

  ingest:
    foreach: ${corpora}
    do:
      cmd: python -m tasks.ingest ${key}
      params:
        - corpora.${key}
      deps:
        - .emolib/take_in/marker
        - ${item.path}
        - tasks/ingest.py
        - ${code}/stages/ingest.py
        - ${code}/base
        - ${code}/corpus.py
        - ${code}/text
        - ${code}/tables
        - ${code}/posts
        - ${code}/corpora
      outs:
        - data/corpora/${key}

  preprocess:
    foreach: ${corpora}
    do:
      cmd: python -m tasks.preprocess ${key}
      params:
        - corpora.${key}
      deps:
        - data/corpora/${key}
        - tasks/preprocess.py
        - ${code}/stages/preprocess.py
        - ${code}/base
        - ${code}/corpus.py
        - ${code}/text
      outs:
        - data/tokens/${key}

  suspect:
    foreach: ${corpora}
    do:
      cmd: python -m tasks.suspect ${key}
      deps:
        - data/tokens/${key}
        - ${item.path} # has the corrections so far
        - tasks/suspect.py
        - ${code}/stages/suspect.py
        - ${code}/base
        - ${code}/corpus.py
        - ${code}/metrics
        - ${code}/text
        - ${code}/tables
        - ${code}/posts
        - ${code}/corpora
        - ${code}/features/tfidf.py
        - ${code}/nn/params.py
        - ${code}/training
        - ${code}/methods/linear # gives the second opinion
        - ${code}/evaluation/suspects.py
      outs:
        - data/suspects/${key}.xlsx

  parse:
    foreach: ${wordlists}
    do:
      cmd: python -m tasks.parse ${key}
      params:
        - wordlists.${key}
      deps:
        - ${item.path}
        - tasks/parse.py
        - ${code}/stages/parse.py
        - ${code}/base
        - ${code}/tables
        - ${code}/posts
        - ${code}/corpora
        - ${code}/lexicons
      outs:
        - data/wordlists/${key}

  merge:
    foreach: ${lexicons}
    do:
      cmd: python -m tasks.merge ${key}
      params:
        - lexicons.${key}
      deps:
        - data/wordlists
        - tasks/merge.py
        - ${code}/stages/merge.py
        - ${code}/base
        - ${code}/lexicons
      outs:
        - data/lexicons/${key}

  mine:
    foreach: ${mined_lexicons}
    do:
      cmd: python -m tasks.mine ${key}
      params:
        - mined_lexicons.${key}
      deps:
        - data/tokens/${item.corpus}
        - tasks/mine.py
        - ${code}/stages/mine.py
        - ${code}/base
        - ${code}/corpus.py
        - ${code}/text
        - ${code}/corpora/params.py
        - ${code}/corpora/splits.py
        - ${code}/lexicons
      outs:
        - data/lexicons/${key}

  featurize:
    foreach: ${features}
    do:
      cmd: python -m tasks.featurize ${key}
      params:
        - features.${key}
      deps:
        - data/tokens/${item.corpus}
        - ${item.vectors}
        - ${item.knowledge}
        - tasks/featurize.py
        - ${code}/stages/featurize.py
        - ${code}/base
        - ${code}/corpus.py
        - ${code}/text
        - ${code}/tables
        - ${code}/posts
        - ${code}/corpora
        - ${code}/pretrained
        - ${code}/features
        - ${code}/featurize
      outs:
        - data/features/${key}

  enhance:
    foreach: ${targets}
    do:
      cmd: python -m tasks.enhance ${key}
      params:
        - targets.${key}
      deps:
        - data/tokens/${item.corpus}
        - data/lexicons/${item.lexicon}
        - tasks/enhance.py
        - ${code}/stages/enhance.py
        - ${code}/base
        - ${code}/corpus.py
        - ${code}/metrics
        - ${code}/text
        - ${code}/corpora/params.py
        - ${code}/corpora/splits.py
        - ${code}/lexicons/matcher.py
        - ${code}/lexicons/table.py
        - ${code}/features/tfidf.py
        - ${code}/enhancement
        - ${code}/nn/params.py
        - ${code}/training
        - ${code}/methods/linear # the teacher of `distilled`
      outs:
        - data/targets/${key}

  train:
    foreach: ${experiments}
    do:
      cmd: python -m tasks.train ${key}
      params:
        - experiments.${key}
      deps:
        - data/tokens/${item.corpus}
        - data/lexicons/${item.lexicon}
        - data/features/${item.features}
        - data/targets/${item.targets}
        - tasks/train.py
        - ${code}/stages/train.py
        - ${code}/base
        - ${code}/corpus.py
        - ${code}/metrics
        - ${code}/text
        - ${code}/lexicons/matcher.py
        - ${code}/lexicons/by_fold.py
        - ${code}/lexicons/table.py
        - ${code}/pretrained
        - ${code}/features
        - ${code}/enhancement/targets.py
        - ${code}/nn
        - ${code}/training
        - ${code}/methods/${item.method}
      outs:
        - data/models/${key}
        - data/predictions/${key}
        - data/runs/${key}.json

  evaluate:
    foreach: ${experiments}
    do:
      cmd: python -m tasks.evaluate ${key}
      deps:
        - data/corpora/${item.corpus}
        - data/predictions/${key}
        - data/runs/${key}.json
        - tasks/evaluate.py
        - ${code}/stages/evaluate.py
        - ${code}/base
        - ${code}/corpus.py
        - ${code}/metrics
        - ${code}/text
        - ${code}/corpora/audit.py
        - ${code}/corpora/rows.py
        - ${code}/training/predictions.py
        - ${code}/training/record.py
        - ${code}/evaluation/bootstrap.py
        - ${code}/evaluation/breakdown.py
        - ${code}/evaluation/details.py
        - ${code}/evaluation/significance.py
        - ${code}/evaluation/summary.py
      outs:
        - data/evaluations/${key}
        - results/metrics/${key}.json: {cache: false}
        - results/runs/${key}.json: {cache: false}

  report:
    cmd: python -m tasks.report
    params:
      - experiments
    deps:
      - data/evaluations
      - tasks/report.py
      - ${code}/stages/report.py
      - ${code}/base
      - ${code}/corpus.py
      - ${code}/metrics
      - ${code}/sources/card.py
      - ${code}/sources/cards
      - ${code}/text
      - ${code}/tables
      - ${code}/posts
      - ${code}/corpora
      - ${code}/training
      - ${code}/evaluation
      - ${code}/studies
      - ${code}/reporting
    outs:
      - data/report/index.html
      - data/report/plots
