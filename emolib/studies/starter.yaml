title: Every stage on a few hundred model-written, model-labelled sentences. It shows the machinery only.

starter:
  corpora:
    starter: {reader: starter, path: data/raw/starter}
    starter_multi: {reader: starter, path: data/raw/starter, options: {kind: multi}}
    starter_mixed: {reader: starter, path: data/raw/starter, options: {kind: mixed}}
  wordlists:
    starter_everyday: {reader: emolex, path: data/raw/starter/everyday.tsv}
    starter_phrases: {reader: emosenticnet, path: data/raw/starter/phrases.csv}
  lexicons:
    starter: {wordlists: [starter_everyday, starter_phrases]}
  features:
    starter:
      corpus: starter
      vectors: data/raw/none
      knowledge: data/raw/none
      build:
        words:
          encoder: {name: sentence-transformers/all-MiniLM-L6-v2, revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41}
          keep: 10000
        emoji: {}
  experiments:
    linear-starter: {method: linear, corpus: starter, lexicon: none, features: none, targets: none}
    linear-starter_multi: {method: linear, corpus: starter_multi, lexicon: none, features: none, targets: none}
    linear-starter_mixed: {method: linear, corpus: starter_mixed, lexicon: none, features: none, targets: none}
