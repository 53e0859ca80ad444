title: The ready models, from one small encoder each that is taught emotion on several corpora at once

params:
  corpora:
    ready_en: &english
      reader: joined
      path: data/raw
      split: {dev: 0.01, test: 0.01}
      options: &english_options
        training_only: true
        parts: &english_parts
          goemotions: &goemotions
            reader: goemotions
            path: data/raw/goemotions
            prefix: fine_
            # The authors' grouping into Ekman's six, less the labels that are only loosely an emotion.
            groups:
              anger: [anger, annoyance]
              disgust: [disgust]
              fear: [fear, nervousness]
              joy: [joy, amusement, excitement, gratitude, love, relief, pride, admiration]
              sadness: [sadness, disappointment, grief, remorse]
              surprise: [surprise]
              neutral: [neutral]
            unsure:
              anger: [disapproval]
              joy: [approval, caring, desire, optimism]
              sadness: [embarrassment]
              surprise: [confusion, curiosity, realization]
              neutral: [approval, caring, confusion, curiosity, desire, disapproval, embarrassment, optimism, realization]
          cbet: &cbet
            reader: cbet
            path: data/raw/cbet
            unsure: {joy: [love, thankfulness], sadness: [guilt]}
          xed: {reader: xed, path: data/raw/xed}
          brighter: {reader: brighter, path: data/raw/brighter, options: {languages: [eng]}}
          written: &written {reader: written, path: data/raw/written}
        exclude: &never_trained_on
          - &isear {reader: isear, path: data/raw/isear}
          - &tec {reader: tec, path: data/raw/tec}
          - &emoint {reader: emoint, path: data/raw/emoint}
          - &meld {reader: meld, path: data/raw/meld}
          - &fairy_tales {reader: fairy_tales, path: data/raw/fairy_tales}
          - {reader: written, path: data/raw/written, options: {file: behaviour, emoji_alone: false}}
    ready_student:
      <<: *english
      options:
        <<: *english_options
        parts:
          <<: *english_parts
          contrasts: {reader: written, path: data/raw/written, options: {file: contrasts}}
    ready_multi:
      reader: joined
      path: data/raw
      split: {dev: 0.002, test: 0.002}
      options:
        training_only: true
        parts:
          brighter: {reader: brighter, path: data/raw/brighter}
          goemotions: *goemotions
          cbet: *cbet
          written: *written
        exclude: *never_trained_on

  features:
    ready_student:
      corpus: ready_student
      vectors: data/models/backbone-ready_en
      knowledge: data/models/backbone-ready_teacher
      build:
        backbone: {}
        teacher:
          parts: {cbet: 1, xed: 0.45, goemotions: 0.2, brighter: 1}
          labels: [anger, disgust, fear, joy, sadness, surprise, neutral]
          max_tokens: 48

  # Layers and rows are what one processor core trains in an hour or less each.
  experiments:
    backbone-ready_teacher:
      <<: &backbone {method: backbone, lexicon: none, features: none, targets: none, metric: macro_f1}
      corpus: ready_en
      encoder: {name: sentence-transformers/all-mpnet-base-v2, revision: e8c3b32edf5434bc2275fc9bab85f82640a19130}
      layers: 4
      max_tokens: 40
      training: {learning_rate: 0.00015}
      rows: {goemotions: 9000, cbet: 13000, xed: 4500, brighter: 2700, written: 3400}
    backbone-ready_en: &minilm
      <<: *backbone
      corpus: ready_en
      encoder: &pretrained {name: sentence-transformers/all-MiniLM-L6-v2, revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41}
      layers: 3
      max_tokens: 48
      rows: {goemotions: 80000, xed: 16000, brighter: 5400, written: 11000}
    backbone-ready_student:
      <<: *minilm
      corpus: ready_student
      features: ready_student
      head_rate: 0.0005
      training: {learning_rate: 0.0002}
      rows: {goemotions: 28000, xed: 11000, brighter: 5400, written: 3400, contrasts: 30000}
    backbone-ready_multi:
      <<: *backbone
      corpus: ready_multi
      encoder:
        name: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
        revision: e8f8c211226b894fcb81acc59f3b34ba3efd5f42
      layers: 9
      max_tokens: 56
      training: {learning_rate: 0.0002}
      # The languages that the encoder was pretrained on learn most from a row, so theirs come two or three times.
      rows:
        brighter: 500
        brighter/chn: 6000
        brighter/deu: 6500
        brighter/eng: 2800
        brighter/esp: 6000
        brighter/hin: 7500
        brighter/mar: 7200
        brighter/ptbr: 5500
        brighter/ron: 3700
        brighter/rus: 7500
        brighter/swe: 2800
        brighter/ukr: 7000
        goemotions: 2000
        cbet: 1000
        written: 3500

  packages:
    emotions-en:
      trained_by: backbone-ready_student
      corpus: ready_student
      description: English; Ekman's six and neutral, or GoEmotions' 28 labels as the variant goemotions
      languages: [en]
      encoder_for: [en]
      pretrained: *pretrained
      pretrained_share: 0.2
      variants:
        ekman:
          labels: [anger, disgust, fear, joy, sadness, surprise, neutral]
          prior_power: 0.75
          neutral_share: 0.18
        goemotions:
          like: {reader: goemotions, path: data/raw/goemotions}
          prefix: fine_
      transfer: {isear: *isear, tec: *tec, emoint: *emoint, meld: *meld, fairy_tales: *fairy_tales}
      behaviour: &behaviour {reader: written, path: data/raw/written, options: {file: behaviour}}
    emotions-multi:
      trained_by: backbone-ready_multi
      corpus: ready_multi
      description: BRIGHTER's 28 languages, Chinese among them; any of Ekman's six, or neutral
      languages: [af, am, ar, de, en, es, ha, hi, ig, mr, om, pcm, pt, ro, ru, rw, so, su, sv, sw, ti, tt, uk, vmw, yo, zh]
      encoder_for: [de, es, hi, mr, pt, ro, ru, sv, uk]
      token_weight: 0.7
      vocabulary: 51500
      # The languages that the encoder knows well gain most from whole words. The others are spelt in shorter tokens.
      vocabulary_parts:
        [brighter/chn, brighter/deu, brighter/eng, brighter/esp, brighter/hin, brighter/mar, brighter/ptbr,
         brighter/ron, brighter/rus, brighter/swe, brighter/ukr, goemotions, written]
      variants:
        ekman:
          like: {reader: brighter, path: data/raw/brighter}
          parts: [chn, deu, esp, hin, mar, ptbr, ron, rus, swe, ukr]
      behaviour: *behaviour
