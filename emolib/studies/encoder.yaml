title: One pretrained encoder for every corpus, with a distilled student

starter:
  experiments:
    encoder-starter_mixed:
      method: encoder
      corpus: starter_mixed
      lexicon: none
      features: none
      targets: none
      preset: frozen
      encoder: {name: sentence-transformers/all-MiniLM-L6-v2, revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41}

params:
  corpora:
    isear: {reader: isear, path: data/raw/isear, split: {folds: 10, stratify: true}}
    semeval2018_ec: {reader: semeval2018_ec, path: data/raw/semeval2018_ec}
    meld: {reader: meld, path: data/raw/meld, options: {speakers: true}}

  features:
    teacher-meld: &teacher {corpus: meld, vectors: data/models/backbone-ready_teacher, knowledge: data/raw/none, build: {backbone: {}}}
    teacher-isear: {<<: *teacher, corpus: isear}
    teacher-msed: {<<: *teacher, corpus: msed, build: {backbone: {}, images: {}}}

  targets:
    tec_plain: {corpus: tec, lexicon: emolex_senticnet, enhancers: {onehot: {}, ewlle: {lambda: 0.8}}}

  # Layers and epochs are chosen for processor cores. With a GPU, use `preset: gpu` instead.
  experiments:
    encoder-emoint: &emoint
      <<: &encoder {method: encoder, corpus: emoint, lexicon: none, features: none, targets: none, preset: cpu}
      layers: 8
    encoder-fb_va: {<<: *encoder, corpus: fb_va, max_folds: 1, layers: 8}
    encoder-emobank: {<<: *encoder, corpus: emobank, training: &twice {epochs: 2}}
    encoder-isear:
      <<: *encoder
      corpus: isear
      metric: accuracy
      max_folds: 3
      encoder: {name: FacebookAI/roberta-large, revision: 722cf37b1afa9454edce342e7895e588b6ff1d59}
      training: {epochs: 2, learning_rate: 0.00006}
    encoder-semeval2018_ec: {<<: *encoder, corpus: semeval2018_ec, metric: jaccard, training: *twice}
    encoder-meld:
      <<: *encoder
      corpus: meld
      features: teacher-meld
      metric: weighted_f1
      earlier_rows: 2
      max_tokens: 96
      training: *twice
    encoder-msed: {<<: *encoder, corpus: msed, features: teacher-msed, metric: macro_f1, layers: 4}
    encoder-nlpcc2018: {<<: *encoder, corpus: nlpcc2018, layers: 4, training: *twice}
    encoder-rencecps: {<<: *encoder, corpus: rencecps, metric: macro_f1, layers: 4, training: *twice}
    encoder-goemotions: &goemotions
      <<: *encoder
      corpus: goemotions
      metric: macro_f1
      layers: 4
      training: &large {epochs: 2, batch_size: 64, learning_rate: 0.00015}
      student: {}
    encoder-tec:
      <<: *encoder
      corpus: tec
      metric: accuracy
      max_folds: 1
      encoder: {name: distilbert/distilroberta-base, revision: fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b}
      layers: 3
      training: *large
      student: {}
    encoder-isear_teacher: {<<: *encoder, corpus: isear, features: teacher-isear, metric: accuracy, max_folds: 3, layers: 4, training: *twice}
    encoder-goemotions_transformer: {<<: *goemotions, student: {kind: transformer, training: {epochs: 3, batch_size: 64}}}
    encoder-emoint_transformer: {<<: *emoint, student: {kind: transformer}}

    linear-tec_one_fold: &linear {method: linear, corpus: tec, lexicon: none, features: none, targets: none, metric: accuracy, max_folds: 1}
    linear-isear: {<<: *linear, corpus: isear, max_folds: 3}
    linear-rencecps_macro: {<<: *linear, corpus: rencecps, metric: macro_f1, max_folds: null}
    linear-semeval2018_ec: {<<: *linear, corpus: semeval2018_ec, metric: jaccard, max_folds: null}
    linear-meld: {<<: *linear, corpus: meld, metric: weighted_f1, max_folds: null}
    linear-fb_va_one_fold: {<<: *linear, corpus: fb_va, metric: pearson}
    edl-tec_one_fold: {<<: *linear, method: edl, corpus: tec, features: glove-tec, targets: tec_plain, training: {patience: 2, cpu_bfloat16: true}}
    ensemble-fb_va_one_fold:
      <<: *linear
      method: ensemble
      corpus: fb_va
      lexicon: affect
      features: glove-fb_va
      metric: pearson
      single_task: false
      network: {max_tokens: 80}
      training: {learning_rate: 0.004, epochs: 6, patience: 1}

extras: [encoder-isear_teacher, encoder-goemotions_transformer, encoder-emoint_transformer]

quotes:
  - by: Zhou, Kang & Ren 2023
    experiments: [encoder-rencecps]
    figures: {best_published: {macro_f1: 0.543}}
    differs: &unchecked The figure is the authors' own. We did not check that their rows are ours.
  - by: Park et al. 2021
    experiments: [encoder-isear]
    figures: {best_published: {accuracy: 0.755}}
    differs: They fine-tune a large model whole, on a split of their own. We train the top quarter of its layers, on some of ten folds.
  - by: Kulshreshtha et al. 2018
    experiments: [encoder-emoint]
    figures: {best_published: {pearson_official: 0.791}}
    same_rows: true
    differs: The split is the shared task's. Theirs is an ensemble.
  - by: Akhtar et al. 2018
    experiments: [encoder-emoint]
    figures: {best_published: {accuracy: 0.8988}}
    same_rows: true
    differs: The split is the shared task's. Our rebuild of their ensemble does not reach it either.
  - by: Preoţiuc-Pietro et al. 2016
    experiments: [encoder-fb_va]
    figures: {best_published: {pearson_arousal: 0.850}}
    differs: The corpus's authors average ten folds of their own, and ours is one fold.
  - by: Akhtar et al. 2018
    experiments: [encoder-fb_va]
    figures: {best_published: {pearson_valence: 0.727}}
    differs: They average ten folds of their own, and ours is one fold.
  - by: Zhou, Kang & Ren 2023
    experiments: [encoder-nlpcc2018]
    figures: {best_published: {macro_f1: 0.527}}
    differs: Theirs is on the test set, which we lack. Ours is on the dev set, where even a linear model is above their figure.
  - by: Park et al. 2021
    experiments: [encoder-emobank]
    figures: {best_published: {pearson_valence: 0.838, pearson_arousal: 0.573, pearson_dominance: 0.536}}
    same_rows: true
    differs: The split is the official one. Their figures come from three large models.
  - by: Park et al. 2021
    experiments: [encoder-semeval2018_ec]
    figures: {best_published: {jaccard: 0.607, micro_f1: 0.725}}
    same_rows: true
    differs: The split is the shared task's. They fine-tune a large model whole.
  - by: Alhuzali & Ananiadou 2021 (SpanEmo)
    experiments: [encoder-semeval2018_ec]
    figures: {best_published: {macro_f1: 0.578}}
    same_rows: true
    differs: The split is the shared task's. Our thresholds are chosen for Jaccard.
  - by: Chochlakis et al. 2023 (Demux)
    experiments: [encoder-goemotions]
    figures: {best_published: {macro_f1: 0.523}}
    differs: *unchecked
  - by: Lei et al. 2023 (InstructERC)
    experiments: [encoder-meld]
    figures: {best_published: {weighted_f1: 0.692}}
    same_rows: true
    differs: >-
      The split is the official one, and both read text alone. They tune a model of 7 billion parameters, and later work with
      such models reports about a point more. Without one, the best that we know is .665 (Hu et al. 2023, SACL).
