title: A multi-task ensemble for emotion, intensity, valence, arousal and dominance

starter:
  features:
    starter_mixed:
      corpus: starter_mixed
      vectors: data/raw/none
      knowledge: data/raw/none
      build:
        words:
          encoder: {name: sentence-transformers/all-MiniLM-L6-v2, revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41}
          keep: 2000
  experiments:
    ensemble-starter_mixed:
      method: ensemble
      corpus: starter_mixed
      lexicon: starter
      features: starter_mixed
      targets: none
      network: {filters: 24, units: 32}
      training: &quick {batch_size: 32, learning_rate: 0.004, cpu_bfloat16: false}
      mlp_training: *quick

params:
  corpora:
    emoint: {reader: emoint, path: data/raw/emoint}
    emobank: {reader: emobank, path: data/raw/emobank}
    emobank_paper: {reader: emobank, path: data/raw/emobank, split: {official: false}}
    fb_va: {reader: fb_va, path: data/raw/fb_va, split: {folds: 10, stratify: true}}

  wordlists:
    mpqa: {reader: mpqa, path: data/raw/mpqa}
    bing_liu: {reader: bing_liu, path: data/raw/bing_liu}
    afinn: {reader: afinn, path: data/raw/afinn/AFINN-en-165.txt}
    afinn_emoticons: {reader: afinn, path: data/raw/afinn/AFINN-emoticon-8.txt}
    sentiwordnet: {reader: sentiwordnet, path: data/raw/sentiwordnet}
    nrc10_expanded: {reader: nrc10_expanded, path: data/raw/nrc10_expanded}
    sentiment140: {reader: pmi, path: inputs/sentiment140}
    nrc_hashtag_sentiment: {reader: pmi, path: inputs/nrc_hashtag_sentiment, options: {hashtags: true}}
    nrc_hashtag_emotion: {reader: hashtag_emotion, path: inputs/nrc_hashtag_emotion}

  lexicons:
    affect: &affect
      combine: side_by_side
      wordlists: [mpqa, bing_liu, afinn, afinn_emoticons, sentiwordnet, nrc_emolex, nrc10_expanded, sentiment140,
                  nrc_hashtag_sentiment, nrc_hashtag_emotion]
    affect_fewer: *affect  # `emolib add` takes out the word lists that are lacking

  features:
    glove-emoint: &glove {corpus: emoint, vectors: data/raw/glove, knowledge: data/raw/none, build: {words: {}}}
    glove-emobank: {<<: *glove, corpus: emobank}
    glove-emobank_paper: {<<: *glove, corpus: emobank_paper}
    glove-fb_va: {<<: *glove, corpus: fb_va}

  experiments:
    linear-emoint: &linear {method: linear, corpus: emoint, lexicon: none, features: none, targets: none}
    linear-emobank: {<<: *linear, corpus: emobank}
    linear-emobank_paper: {<<: *linear, corpus: emobank_paper}
    linear-fb_va: {<<: *linear, corpus: fb_va}

    ensemble-emoint: &emoint
      method: ensemble
      corpus: emoint
      lexicon: affect
      features: glove-emoint
      targets: none
      seeds: [0, 1, 2]
      training: {learning_rate: 0.004, epochs: 7, patience: 1}
    ensemble-emobank: &emobank
      <<: *emoint
      corpus: emobank
      features: glove-emobank
      network: {max_tokens: 64}
      training: {learning_rate: 0.003, epochs: 6, patience: 1}
    ensemble-fb_va: &fb_va
      <<: *emoint
      corpus: fb_va
      features: glove-fb_va
      seeds: [0]  # ten folds give the t-test its pairs
      network: {max_tokens: 80}
      training: {learning_rate: 0.004, epochs: 6, patience: 1}

    # As written: Adam's default rate, dropout in the dense layers alone, no averaged weights, and no linear path.
    ensemble-emoint_paper: &emoint_paper
      <<: *emoint
      one_intensity: true
      ridge: null
      network: &as_written {readout: last, vector_dropout: 0}
      mlp: {dropout: 0.25}
      training: &adam {learning_rate: 0.001, average: 0, epochs: 20, patience: 3}
      mlp_training: *adam
    ensemble-emobank_paper: &emobank_paper
      <<: *emoint_paper
      corpus: emobank_paper
      features: glove-emobank_paper
      one_intensity: false
      network: {<<: *as_written, max_tokens: 64}

    ensemble-emoint_fewer_lexicons: {<<: *emoint, lexicon: affect_fewer}
    ensemble-emobank_fewer_lexicons: {<<: *emobank, lexicon: affect_fewer}
    ensemble-fb_va_fewer_lexicons: {<<: *fb_va, lexicon: affect_fewer}
    ensemble-emoint_paper_fewer_lexicons: {<<: *emoint_paper, lexicon: affect_fewer}
    ensemble-emobank_paper_fewer_lexicons: {<<: *emobank_paper, lexicon: affect_fewer}

fallbacks:
  ensemble-emoint: ensemble-emoint_fewer_lexicons
  ensemble-emobank: ensemble-emobank_fewer_lexicons
  ensemble-fb_va: ensemble-fb_va_fewer_lexicons
  ensemble-emoint_paper: ensemble-emoint_paper_fewer_lexicons
  ensemble-emobank_paper: ensemble-emobank_paper_fewer_lexicons

quotes:
  - by: Akhtar et al. 2018
    experiments: [ensemble-emoint]
    figures:
      cnn: {accuracy: 0.8052, pearson_dependent: 0.578}
      lstm: {accuracy: 0.8469, pearson_dependent: 0.625}
      gru: {accuracy: 0.8494, pearson_dependent: 0.606}
      ensemble_deep: {accuracy: 0.8593, pearson_dependent: 0.657}
      ensemble: {accuracy: 0.8988, pearson_dependent: 0.670, pearson_independent: 0.647}
      cnn_single: {accuracy: 0.7956, pearson_dependent: 0.493}
      lstm_single: {accuracy: 0.8402, pearson_dependent: 0.572}
      gru_single: {accuracy: 0.8345, pearson_dependent: 0.522}
      ensemble_deep_single: {accuracy: 0.8577, pearson_dependent: 0.596}
      ensemble_single: {accuracy: 0.8952, pearson_dependent: 0.603}
    same_rows: true
    differs: >-
      The split is the same. Our GloVe vectors are the 343,000 that spaCy ships, not the whole 840B set. Except in the
      paper's setting, we have an intensity output for each emotion, and `ensemble` blends a ridge regression into each score.
  - by: Akhtar et al. 2018
    experiments: [ensemble-emobank]
    figures:
      cnn: {pearson_valence: 0.567, pearson_arousal: 0.347, pearson_dominance: 0.234}
      lstm: {pearson_valence: 0.601, pearson_arousal: 0.337, pearson_dominance: 0.245}
      gru: {pearson_valence: 0.569, pearson_arousal: 0.315, pearson_dominance: 0.243}
      ensemble_deep: {pearson_valence: 0.618, pearson_arousal: 0.365, pearson_dominance: 0.263}
      ensemble: {pearson_valence: 0.635, pearson_arousal: 0.375, pearson_dominance: 0.277}
      cnn_single: {pearson_valence: 0.552, pearson_arousal: 0.334, pearson_dominance: 0.222}
      lstm_single: {pearson_valence: 0.572, pearson_arousal: 0.318, pearson_dominance: 0.227}
      gru_single: {pearson_valence: 0.553, pearson_arousal: 0.306, pearson_dominance: 0.227}
      ensemble_deep_single: {pearson_valence: 0.603, pearson_arousal: 0.351, pearson_dominance: 0.234}
      ensemble_single: {pearson_valence: 0.616, pearson_arousal: 0.355, pearson_dominance: 0.237}
    differs: >-
      The paper drew its own 70/10/20 split and does not say which perspective it used. We use the combined ratings,
      which are less noisy than either perspective, so ours is likely the easier task. Except in the paper's setting, we
      use the official 80/10/10 split, and `ensemble` blends a ridge regression into each score.
  - by: Akhtar et al. 2018
    experiments: [ensemble-fb_va]
    figures:
      cnn: {pearson_valence: 0.678, pearson_arousal: 0.290}
      lstm: {pearson_valence: 0.671, pearson_arousal: 0.324}
      gru: {pearson_valence: 0.668, pearson_arousal: 0.313}
      ensemble_deep: {pearson_valence: 0.695, pearson_arousal: 0.336}
      ensemble: {pearson_valence: 0.727, pearson_arousal: 0.355}
      cnn_single: {pearson_valence: 0.666, pearson_arousal: 0.283}
      lstm_single: {pearson_valence: 0.655, pearson_arousal: 0.315}
      gru_single: {pearson_valence: 0.657, pearson_arousal: 0.294}
      ensemble_deep_single: {pearson_valence: 0.684, pearson_arousal: 0.324}
      ensemble_single: {pearson_valence: 0.713, pearson_arousal: 0.339}
    differs: >-
      Both use ten folds, but not the same ones. We keep duplicates in one fold, hold a tenth of the training rows out
      for early stopping, and keep punctuation as tokens. The paper could not reproduce the arousal of .850 that the
      corpus's authors report. Our `ensemble` blends a ridge regression into each score.
  - by: Preoţiuc-Pietro et al. 2016
    experiments: [ensemble-fb_va]
    figures: {best_published: {pearson_arousal: 0.850}}
    differs: The corpus's authors drew folds of their own.
