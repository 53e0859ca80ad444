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
    tec: &tec_corpus {reader: tec, path: data/raw/tec, split: &tenfold {folds: 10, stratify: true}}
    isear_wheel: &isear {reader: isear, path: data/raw/isear, labels: [anger, disgust, fear, joy, sadness], split: *tenfold}
    fairy_tales: &tales {reader: fairy_tales, path: data/raw/fairy_tales, split: *tenfold}
    cbet_wheel: &cbet {reader: cbet, path: data/raw/cbet, labels: [anger, disgust, fear, joy, sadness, surprise], split: *tenfold}
    semeval2007: {reader: semeval2007, path: data/raw/semeval2007, split: *tenfold}
    tec_paper: {<<: *tec_corpus, tokenizer: &content_words {stop_words: false, numbers: false, punctuation: false}}
    isear_wheel_paper: {<<: *isear, tokenizer: *content_words}
    fairy_tales_paper: {<<: *tales, tokenizer: *content_words}
    cbet_wheel_paper: {<<: *cbet, tokenizer: *content_words}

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
    googlenews-tec_paper: &word2vec {<<: *glove, corpus: tec_paper, vectors: data/raw/googlenews}
    googlenews-isear_wheel_paper: {<<: *word2vec, corpus: isear_wheel_paper}
    googlenews-fairy_tales_paper: {<<: *word2vec, corpus: fairy_tales_paper}
    googlenews-cbet_wheel_paper: {<<: *word2vec, corpus: cbet_wheel_paper}

  targets:
    tec_paper: &paper_enhancers
      corpus: tec_paper
      lexicon: emolex_senticnet
      enhancers: &published {onehot: {}, smoothing: {}, mwle: {}, lle: {}, ewlle: {lambda: 0.8}}
    isear_wheel_paper: {<<: *paper_enhancers, corpus: isear_wheel_paper}
    fairy_tales_paper: {<<: *paper_enhancers, corpus: fairy_tales_paper}
    cbet_wheel_paper: {<<: *paper_enhancers, corpus: cbet_wheel_paper}
    cbet_wheel: # without `ready`, whose model was trained on CBET
      corpus: cbet_wheel
      lexicon: emolex_senticnet
      enhancers: &without_ready
        <<: *published
        ewlle_balanced: {kind: ewlle, lambda: 0.8, balance: true}
        distilled: {}
    tec: &enhancers
      corpus: tec
      lexicon: emolex_senticnet
      enhancers: &all
        <<: *without_ready
        ready: {}
        ready_adapted: {kind: ready, adapt: true}
    isear_wheel: {<<: *enhancers, corpus: isear_wheel}
    fairy_tales: {<<: *enhancers, corpus: fairy_tales}
    semeval2007:
      corpus: semeval2007
      lexicon: emolex_senticnet
      enhancers: {<<: *all, smoothing: {epsilon: 0.6}} # the best of the sweep on validation
      epsilon_sweep: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]
    tec_sweep: &lambdas
      corpus: tec
      lexicon: emolex_senticnet
      enhancers: {onehot: {}, smoothing: {}}
      lambda_sweep: [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0]
    isear_wheel_sweep: {<<: *lambdas, corpus: isear_wheel}
    fairy_tales_sweep: {<<: *lambdas, corpus: fairy_tales}
    cbet_wheel_sweep: {<<: *lambdas, corpus: cbet_wheel}

  experiments:
    linear-tec: &linear {method: linear, corpus: tec, lexicon: none, features: none, targets: none, metric: accuracy}
    linear-isear_wheel: {<<: *linear, corpus: isear_wheel}
    linear-fairy_tales: {<<: *linear, corpus: fairy_tales}
    linear-cbet_wheel: {<<: *linear, corpus: cbet_wheel}
    linear-tec_paper: {<<: *linear, corpus: tec_paper}
    linear-isear_wheel_paper: {<<: *linear, corpus: isear_wheel_paper}
    linear-fairy_tales_paper: {<<: *linear, corpus: fairy_tales_paper}
    linear-cbet_wheel_paper: {<<: *linear, corpus: cbet_wheel_paper}
    linear-semeval2007: {<<: *linear, corpus: semeval2007, metric: kl}

    edl-tec: &tec
      method: edl
      corpus: tec
      lexicon: none
      features: glove-tec
      targets: tec
      metric: accuracy
      unmix: [ewlle]
      training: {patience: 2, cpu_bfloat16: true}
    edl-isear_wheel: &isear_wheel {<<: *tec, corpus: isear_wheel, features: glove-isear_wheel, targets: isear_wheel}
    edl-fairy_tales: &fairy_tales
      <<: *tec
      corpus: fairy_tales
      features: glove-fairy_tales
      targets: fairy_tales
      training: {patience: 5, cpu_bfloat16: true} # an epoch is only 20 steps
    edl-cbet_wheel: &cbet_wheel {<<: *tec, corpus: cbet_wheel, features: glove-cbet_wheel, targets: cbet_wheel}

    edl-tec_paper: &paper
      method: edl
      corpus: tec_paper
      lexicon: none
      features: googlenews-tec_paper
      targets: tec_paper
      metric: accuracy
      controls: [onehot]
      tune_vectors: [onehot, ewlle]
      unmix: [ewlle]
      network: {stem: true, unseen: 0.1} # a drawn vector is then as long as the sample's, which have unit length
      training: &sgd {optimizer: sgd, learning_rate: 0.1, momentum: 0.9, average: 0, epochs: 60, patience: 3}
    edl-isear_wheel_paper:
      <<: *paper
      corpus: isear_wheel_paper
      features: googlenews-isear_wheel_paper
      targets: isear_wheel_paper
      training: {<<: *sgd, patience: 6}
    edl-fairy_tales_paper:
      <<: *paper
      corpus: fairy_tales_paper
      features: googlenews-fairy_tales_paper
      targets: fairy_tales_paper
      training: {<<: *sgd, patience: 10}
    edl-cbet_wheel_paper:
      <<: *paper
      corpus: cbet_wheel_paper
      features: googlenews-cbet_wheel_paper
      targets: cbet_wheel_paper

    edl-tec_sweep: {<<: [&sweep {headline: lambda=0.8, unmix: [], max_folds: 3}, *tec], targets: tec_sweep}
    edl-isear_wheel_sweep: {<<: [*sweep, *isear_wheel], targets: isear_wheel_sweep}
    edl-fairy_tales_sweep: {<<: [*sweep, *fairy_tales], targets: fairy_tales_sweep}
    edl-cbet_wheel_sweep: {<<: [*sweep, *cbet_wheel], targets: cbet_wheel_sweep}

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
