# What `dvc repro` builds. `emolib add` and `emolib remove` edit this file, and so may you.
code: emolib
sources:
- starter
corpora:
  starter: {reader: starter, path: data/raw/starter}
  starter_multi: {reader: starter, path: data/raw/starter, options: {kind: multi}}
  starter_mixed: {reader: starter, path: data/raw/starter, options: {kind: mixed}}
suspects: {}
wordlists:
  starter_everyday: {reader: emolex, path: data/raw/starter/everyday.tsv}
  starter_phrases: {reader: emosenticnet, path: data/raw/starter/phrases.csv}
lexicons:
  starter: {wordlists: [starter_everyday, starter_phrases]}
mined_lexicons:
  starter_mined: {corpus: starter_multi, min_rows: 2, min_z: 2.0}
features:
  starter_mixed:
    corpus: starter_mixed
    vectors: data/raw/none
    knowledge: data/raw/none
    build:
      words:
        encoder:
          name: sentence-transformers/all-MiniLM-L6-v2
          revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
        keep: 2000
  starter:
    corpus: starter
    vectors: data/raw/none
    knowledge: data/raw/none
    build:
      words:
        encoder:
          name: sentence-transformers/all-MiniLM-L6-v2
          revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
        keep: 10000
      emoji: {}
  sentences-starter_multi:
    corpus: starter_multi
    vectors: data/raw/none
    knowledge: data/raw/none
    build:
      words:
        encoder:
          name: sentence-transformers/all-MiniLM-L6-v2
          revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
        keep: 0
      sentences:
        encoder:
          name: sentence-transformers/all-MiniLM-L6-v2
          revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
targets:
  starter:
    corpus: starter
    lexicon: starter
    enhancers: {onehot: {}, mwle: {}, lle: {}, ewlle: {lambda: 0.8}, distilled: {}}
experiments:
  linear-starter: {method: linear, corpus: starter, lexicon: none, features: none, targets: none}
  linear-starter_multi: {method: linear, corpus: starter_multi, lexicon: none, features: none, targets: none}
  linear-starter_mixed: {method: linear, corpus: starter_mixed, lexicon: none, features: none, targets: none}
  encoder-starter_mixed:
    method: encoder
    corpus: starter_mixed
    lexicon: none
    features: none
    targets: none
    preset: frozen
    encoder:
      name: sentence-transformers/all-MiniLM-L6-v2
      revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
  ensemble-starter_mixed:
    method: ensemble
    corpus: starter_mixed
    lexicon: starter
    features: starter_mixed
    targets: none
    network: {filters: 24, units: 32}
    training: {batch_size: 32, learning_rate: 0.004, cpu_bfloat16: false}
    mlp_training: {batch_size: 32, learning_rate: 0.004, cpu_bfloat16: false}
  edl-starter:
    method: edl
    corpus: starter
    lexicon: none
    features: starter
    targets: starter
    training: {batch_size: 16}
  meda-starter_multi:
    method: meda
    corpus: starter_multi
    lexicon: starter_mined
    features: sentences-starter_multi
    targets: none
    network: {word_width: 16, width: 16, slots: 4}
    training: {batch_size: 32, learning_rate: 0.005, epochs: 15, patience: 4}
  baselines-starter_multi:
    method: baselines
    corpus: starter_multi
    lexicon: none
    features: sentences-starter_multi
    targets: none
    variants: [br, cc, lp, bp_mll]
    training: {batch_size: 32, learning_rate: 0.005}
  multimodal-starter:
    method: multimodal
    corpus: starter
    lexicon: none
    features: starter
    targets: none
    variants: [emoji, text_bow, caption_bow, multimodal]
    network: {recurrent: 32}
