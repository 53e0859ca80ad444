# The graph. params.yaml lists what to build; Prefect runs these same stages. Add stages of your own at the end.

vars:
  - .emolib/take_in/switch.yaml
  - {suspects: {}, packages: {}} # a params.yaml may lack these sections

metrics: [results/metrics]

plots:
  - data/report/plots/targets: {template: bar_horizontal, x: value, y: target, x_label: F1 or Pearson's r}
  - data/report/plots/confusion: {template: confusion, x: predicted, y: actual}
  - data/report/plots/curves: {template: linear, x: epoch, y: value}

stages:
  # A stage's key in stamps.json is a hash of the packages that it runs, so changed code reruns only what uses it.
  # ${code} is the library in its checkout, and the installed library's hashes elsewhere.
  stamp:
    cmd: python -m tasks.stamp
    params: [corpora, targets, experiments] # they say which ready model a stage reads
    deps:
      - ${code}
      - plugins
      - tasks/stamp.py
    outs:
      - .emolib/stamps.json: {cache: false, persist: true}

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
      params:
        - .emolib/stamps.json: ["fetch.${item}"]
      deps:
        - tasks/fetch.py
      outs:
        - data/raw/${item}

  ingest:
    foreach: ${corpora}
    do:
      cmd: python -m tasks.ingest ${key}
      params:
        - corpora.${key}
        - .emolib/stamps.json: [ingest]
      deps:
        - .emolib/take_in/marker
        - ${item.path}
        - tasks/ingest.py
      outs:
        - data/corpora/${key}

  preprocess:
    foreach: ${corpora}
    do:
      cmd: python -m tasks.preprocess ${key}
      params:
        - corpora.${key}
        - .emolib/stamps.json: [preprocess]
      deps:
        - data/corpora/${key}
        - tasks/preprocess.py
      outs:
        - data/tokens/${key}

  suspect:
    foreach: ${suspects}
    do:
      cmd: python -m tasks.suspect ${key}
      params:
        - .emolib/stamps.json: [suspect]
      deps:
        - data/tokens/${key}
        - ${item.path} # has the corrections so far
        - tasks/suspect.py
      outs:
        - data/suspects/${key}.xlsx

  parse:
    foreach: ${wordlists}
    do:
      cmd: python -m tasks.parse ${key}
      params:
        - wordlists.${key}
        - .emolib/stamps.json: [parse]
      deps:
        - ${item.path}
        - tasks/parse.py
      outs:
        - data/wordlists/${key}

  merge:
    foreach: ${lexicons}
    do:
      cmd: python -m tasks.merge ${key}
      params:
        - lexicons.${key}
        - .emolib/stamps.json: [merge]
      deps:
        - data/wordlists
        - tasks/merge.py
      outs:
        - data/lexicons/${key}

  mine:
    foreach: ${mined_lexicons}
    do:
      cmd: python -m tasks.mine ${key}
      params:
        - mined_lexicons.${key}
        - .emolib/stamps.json: [mine]
      deps:
        - data/tokens/${item.corpus}
        - tasks/mine.py
      outs:
        - data/lexicons/${key}

  featurize:
    foreach: ${features}
    do:
      cmd: python -m tasks.featurize ${key}
      params:
        - features.${key}
        - .emolib/stamps.json: [featurize]
      deps:
        - data/tokens/${item.corpus}
        - ${item.vectors}
        - ${item.knowledge}
        - tasks/featurize.py
      outs:
        - data/features/${key}

  enhance:
    foreach: ${targets}
    do:
      cmd: python -m tasks.enhance ${key}
      params:
        - targets.${key}
        - .emolib/stamps.json: [enhance, "teacher.${key}"]
      deps:
        - data/tokens/${item.corpus}
        - data/lexicons/${item.lexicon}
        - tasks/enhance.py
      outs:
        - data/targets/${key}

  train:
    foreach: ${experiments}
    do:
      cmd: python -m tasks.train ${key}
      params:
        - experiments.${key}
        - .emolib/stamps.json: ["train.${item.method}", "ready.${key}"]
      deps:
        - data/tokens/${item.corpus}
        - data/lexicons/${item.lexicon}
        - data/features/${item.features}
        - data/targets/${item.targets}
        - tasks/train.py
      outs:
        - data/models/${key}
        - data/predictions/${key}
        - data/runs/${key}.json

  evaluate:
    foreach: ${experiments}
    do:
      cmd: python -m tasks.evaluate ${key}
      params:
        - .emolib/stamps.json: [evaluate]
      deps:
        - data/corpora/${item.corpus}
        - data/predictions/${key}
        - data/runs/${key}.json
        - tasks/evaluate.py
      outs:
        - data/evaluations/${key}
        - results/metrics/${key}.json: {cache: false}
        - results/runs/${key}.json: {cache: false}

  package:
    foreach: ${packages}
    do:
      cmd: python -m tasks.package ${key}
      params:
        - packages.${key}
        - .emolib/stamps.json: [package]
      deps:
        - data/models/${item.trained_by}
        - data/corpora/${item.corpus}
        - data/raw
        - tasks/package.py
      outs:
        - data/packages/${key}

  measure:
    foreach: ${packages}
    do:
      cmd: python -m tasks.measure ${key}
      params:
        - packages.${key}
        - .emolib/stamps.json: [measure]
      deps:
        - data/packages/${key}
        - data/corpora/${item.corpus}
        - data/raw
        - tasks/measure.py
      outs:
        - data/measures/${key}.json
        - results/packages/${key}.json: {cache: false}

  report:
    cmd: python -m tasks.report
    params:
      - experiments
      - .emolib/stamps.json: [report]
    deps:
      - data/evaluations
      - tasks/report.py
    outs:
      - data/report/index.html
      - data/report/plots
