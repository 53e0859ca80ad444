title: Label enhancement with Plutchik's wheel and a lexicon, for emotion distribution learning (EWLLE)

starter:
  targets:
    starter:
      corpus: starter
      lexicon: starter
      enhancers: {onehot: {}, mwle: {}, lle: {}, ewlle: {lambda: 0.8}, distilled: {}}
  experiments:
    edl-starter: {method: edl, corpus: starter, lexicon: none, features: starter, targets: starter, training: {batch_size: 16}}

params:
  corpora:
    tec: {reader: tec, path: data/raw/tec, split: &tenfold {folds: 10, stratify: true}}
    isear_wheel: &isear {reader: isear, path: data/raw/isear, labels: [anger, disgust, fear, joy, sadness], split: *tenfold}
    isear_wheel_paper: {<<: *isear, tokenizer: {stop_words: false, numbers: false, punctuation: false}}
    fairy_tales: {reader: fairy_tales, path: data/raw/fairy_tales, split: *tenfold}
    cbet_wheel: {reader: cbet, path: data/raw/cbet, labels: [anger, disgust, fear, joy, sadness, surprise], split: *tenfold}
    semeval2007: {reader: semeval2007, path: data/raw/semeval2007, split: *tenfold}

  wordlists:
    nrc_emolex: {reader: emolex, path: data/raw/nrc_emolex}
    emosenticnet: {reader: emosenticnet, path: data/raw/emosenticnet}

  lexicons:
    emolex_senticnet: {wordlists: [nrc_emolex, emosenticnet]}

  features:
    glove-tec: &glove {corpus: tec, vectors: data/raw/glove, knowledge: data/raw/none, build: {words: {}}}
    glove-isear_wheel: {<<: *glove, corpus: isear_wheel}
    glove-fairy_tales: {<<: *glove, corpus: fairy_tales}
    glove-cbet_wheel: {<<: *glove, corpus: cbet_wheel}
    googlenews-isear_wheel_paper: {<<: *glove, corpus: isear_wheel_paper, vectors: data/raw/googlenews}

  targets:
    tec: &enhancers
      corpus: tec
      lexicon: emolex_senticnet
      enhancers:
        onehot: {}
        mwle: {}
        lle: {}
        ewlle: {lambda: 0.8}
        ewlle_balanced: {kind: ewlle, lambda: 0.8, balance: true}
        distilled: {}
    isear_wheel: {<<: *enhancers, corpus: isear_wheel}
    fairy_tales: {<<: *enhancers, corpus: fairy_tales}
    cbet_wheel: {<<: *enhancers, corpus: cbet_wheel}
    semeval2007: {<<: *enhancers, corpus: semeval2007}
    isear_wheel_paper: {corpus: isear_wheel_paper, lexicon: emolex_senticnet, enhancers: {onehot: {}, ewlle: {lambda: 0.8}}}
    tec_sweep: &lambdas
      corpus: tec
      lexicon: emolex_senticnet
      lambda_sweep: [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0]
    isear_wheel_sweep: {<<: *lambdas, corpus: isear_wheel}
    fairy_tales_sweep: {<<: *lambdas, corpus: fairy_tales}
    cbet_wheel_sweep: {<<: *lambdas, corpus: cbet_wheel}

  experiments:
    linear-tec: &linear {method: linear, corpus: tec, lexicon: none, features: none, targets: none, metric: accuracy}
    linear-isear_wheel: {<<: *linear, corpus: isear_wheel}
    linear-fairy_tales: {<<: *linear, corpus: fairy_tales}
    linear-cbet_wheel: {<<: *linear, corpus: cbet_wheel}
    linear-isear_wheel_paper: {<<: *linear, corpus: isear_wheel_paper}
    linear-semeval2007: {<<: *linear, corpus: semeval2007, metric: kl}

    edl-tec: &tec
      method: edl
      corpus: tec
      lexicon: none
      features: glove-tec
      targets: tec
      metric: accuracy
      training: {patience: 2, cpu_bfloat16: true}
    edl-isear_wheel: &isear_wheel {<<: *tec, corpus: isear_wheel, features: glove-isear_wheel, targets: isear_wheel}
    edl-fairy_tales: &fairy_tales
      <<: *tec
      corpus: fairy_tales
      features: glove-fairy_tales
      targets: fairy_tales
      training: {patience: 5, cpu_bfloat16: true} # an epoch is only 20 steps
    edl-cbet_wheel: &cbet_wheel {<<: *tec, corpus: cbet_wheel, features: glove-cbet_wheel, targets: cbet_wheel}
    edl-isear_wheel_paper:
      <<: *tec
      corpus: isear_wheel_paper
      features: googlenews-isear_wheel_paper
      targets: isear_wheel_paper
      training: {optimizer: sgd, learning_rate: 0.1, momentum: 0.9, average: 0, epochs: 60, patience: 6}

    edl-tec_sweep: {<<: *tec, targets: tec_sweep, headline: lambda=0.8, max_folds: 3}
    edl-isear_wheel_sweep: {<<: *isear_wheel, targets: isear_wheel_sweep, headline: lambda=0.8, max_folds: 3}
    edl-fairy_tales_sweep: {<<: *fairy_tales, targets: fairy_tales_sweep, headline: lambda=0.8, max_folds: 3}
    edl-cbet_wheel_sweep: {<<: *cbet_wheel, targets: cbet_wheel_sweep, headline: lambda=0.8, max_folds: 3}

    recovery-semeval2007: {method: recovery, corpus: semeval2007, lexicon: none, features: none, targets: semeval2007}

quotes:
  - by: Zeng et al. 2021
    experiments: [edl-tec, edl-isear_wheel, edl-fairy_tales, edl-cbet_wheel]
    figures:
      onehot: {accuracy: 0.620}
      mwle: {accuracy: 0.636}
      lle: {accuracy: 0.646}
      ewlle: {accuracy: 0.663}
    differs: >-
      Only the paper's means over the four corpora are quoted. We keep the labels that are on the wheel, use the balanced
      subset of CBET, keep duplicates in one fold, hold a tenth of the training rows out for early stopping, and train with
      Adam on frozen GloVe vectors without stemming.
