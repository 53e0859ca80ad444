title: Multi-label emotion detection with a channel for each emotion and learned correlations (MEDA)

starter:
  mined_lexicons:
    starter_mined: {corpus: starter_multi, min_rows: 2, min_z: 2.0}
  features:
    sentences-starter_multi:
      corpus: starter_multi
      vectors: data/raw/none
      knowledge: data/raw/none
      build:
        words:
          encoder: &minilm {name: sentence-transformers/all-MiniLM-L6-v2, revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41}
          keep: 0
        sentences: {encoder: *minilm}
  experiments:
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

params:
  corpora:
    rencecps: {reader: rencecps, path: inputs/rencecps}
    nlpcc2018: {reader: nlpcc2018, path: data/raw/nlpcc2018}

  mined_lexicons:
    rencecps_keywords: {corpus: rencecps}
    nlpcc2018_mined: {corpus: nlpcc2018}

  features:
    bert-rencecps: &bert
      corpus: rencecps
      vectors: data/raw/chinese
      knowledge: data/raw/none
      build:
        words: {}
        sentences:
          encoder: {name: google-bert/bert-base-chinese, revision: 8f23c25b06e129b6c986331a13d8d025a92cf0ea}
          layers: [9, 10, 11, 12]
          pooling: [mean, first]
          lower_case: true
    bert-nlpcc2018: {<<: *bert, corpus: nlpcc2018}

  experiments:
    linear-rencecps:
      <<: &linear {method: linear, corpus: rencecps, lexicon: none, features: none, targets: none}
      tfidf: {characters: [1, 3]}
    linear-nlpcc2018: {<<: *linear, corpus: nlpcc2018}

    meda-rencecps: &rencecps
      method: meda
      corpus: rencecps
      lexicon: rencecps_keywords
      features: bert-rencecps
      targets: none
      seeds: [0, 1, 2]
      without_emotion_words: true
      other_losses: [cross_entropy, ml]
      w_sweep: [0.0, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0]
      training: {patience: 1}
    meda-rencecps_paper:
      <<: *rencecps
      network: {context_layer: false, input_dropout: 0}
      fine_tune: true
      w_sweep: [0.3, 0.4, 0.5]
      training: {patience: 1, average: 0}
      context_training: {learning_rate: 0.01, patience: 5, average: 0} # nine units learn slowly
    meda-nlpcc2018: &nlpcc
      method: meda
      corpus: nlpcc2018
      lexicon: rencecps_keywords
      features: bert-nlpcc2018
      targets: none
      seeds: [0, 1, 2]
      training: {batch_size: 64}
    meda-nlpcc2018_mined: {<<: *nlpcc, lexicon: nlpcc2018_mined}

    baselines-rencecps: &baselines
      method: baselines
      corpus: rencecps
      lexicon: none
      features: bert-rencecps
      targets: none
      training: {learning_rate: 0.002, patience: 1}
    baselines-nlpcc2018:
      <<: *baselines
      corpus: nlpcc2018
      features: bert-nlpcc2018
      training: {learning_rate: 0.002, patience: 3}

fallbacks:
  meda-nlpcc2018: meda-nlpcc2018_mined

scored_on:
  nlpcc2018: dev set
  rencecps: inferred test set

quotes:
  - by: Deng & Ren 2023
    experiments: [meda-rencecps]
    figures:
      s_mc_esfe: {micro_f1: 0.5924, macro_f1: 0.4773, average_precision: 0.7519, hamming_loss: 0.1367, coverage: 2.317, one_error: 0.376, ranking_loss: 0.1163,
        micro_precision: 0.5216, micro_recall: 0.6855, macro_precision: 0.4248, macro_recall: 0.5672}
      c_mc_esfe: {micro_f1: 0.553, macro_f1: 0.3434, average_precision: 0.7476, hamming_loss: 0.1213, coverage: 2.2765, one_error: 0.3915, ranking_loss: 0.1134,
        micro_precision: 0.5934, micro_recall: 0.5177, macro_precision: 0.4315, macro_recall: 0.3201}
      meda: {micro_f1: 0.5971, macro_f1: 0.4725, average_precision: 0.7576, hamming_loss: 0.1378, coverage: 2.2369, one_error: 0.3763, ranking_loss: 0.1084,
        micro_precision: 0.5181, micro_recall: 0.7046, macro_precision: 0.4144, macro_recall: 0.5754}
      meda_fs: {micro_f1: 0.6076, macro_f1: 0.4831, average_precision: 0.7651, hamming_loss: 0.1249, coverage: 2.2226, one_error: 0.3618, ranking_loss: 0.1062,
        micro_precision: 0.5577, micro_recall: 0.6672, macro_precision: 0.461, macro_recall: 0.5221}
      meda_no_emotion: {micro_f1: 0.5622, macro_f1: 0.4291, average_precision: 0.7322, hamming_loss: 0.1342, coverage: 2.3703, one_error: 0.4101, ranking_loss: 0.1239}
      meda_fs_no_emotion: {micro_f1: 0.5733, macro_f1: 0.4416, average_precision: 0.7411, hamming_loss: 0.1313, coverage: 2.3322, one_error: 0.3959, ranking_loss: 0.1189}
      meda_cross_entropy: {micro_f1: 0.5529, macro_f1: 0.4279, average_precision: 0.7064, hamming_loss: 0.19, coverage: 2.4496, one_error: 0.4598, ranking_loss: 0.1349,
        micro_precision: 0.4195, micro_recall: 0.8106, macro_precision: 0.3726, macro_recall: 0.6471}
      meda_ml: {micro_f1: 0.5725, macro_f1: 0.4607, average_precision: 0.7227, hamming_loss: 0.1745, coverage: 2.3652, one_error: 0.4421, ranking_loss: 0.1251,
        micro_precision: 0.4439, micro_recall: 0.806, macro_precision: 0.3549, macro_recall: 0.6984}
    differs: >-
      Our split is inferred from the paper's counts (27,093 / 7,676 sentences against 27,091 / 7,681), and a tenth of
      the training documents is held out for validation. Our lexicon comes from training documents alone, our word
      vectors are not the paper's Weibo vectors, and our thresholds are fitted on validation.
  - by: Deng & Ren 2023
    experiments: [baselines-rencecps]
    figures:
      br: {micro_f1: 0.464, macro_f1: 0.3479, average_precision: 0.6369, hamming_loss: 0.2464, coverage: 2.8313, one_error: 0.5221, ranking_loss: 0.1789}
      cc: {micro_f1: 0.4697, macro_f1: 0.3362, average_precision: 0.6316, hamming_loss: 0.2282, coverage: 2.9721, one_error: 0.5234, ranking_loss: 0.1965}
      lp: {micro_f1: 0.4515, macro_f1: 0.4251, average_precision: 0.6262, hamming_loss: 0.2069, coverage: 2.9117, one_error: 0.5275, ranking_loss: 0.1861}
      bp_mll: {micro_f1: 0.4889, macro_f1: 0.3813, average_precision: 0.5545, hamming_loss: 0.2241, coverage: 3.1272, one_error: 0.4625, ranking_loss: 0.3234}
      dpcnn: {micro_f1: 0.4999, macro_f1: 0.3547, average_precision: 0.6543, hamming_loss: 0.1583, coverage: 3.0555, one_error: 0.4834, ranking_loss: 0.1993}
      han: {micro_f1: 0.5454, macro_f1: 0.4136, average_precision: 0.7065, hamming_loss: 0.1504, coverage: 2.4631, one_error: 0.452, ranking_loss: 0.1362}
      sgm: {micro_f1: 0.556, hamming_loss: 0.1758}
      datn: {macro_f1: 0.457, average_precision: 0.732, one_error: 0.415}
      sgm_ifc: {micro_f1: 0.586, hamming_loss: 0.1613}
    differs: >-
      Our split is inferred from the paper's counts (27,093 / 7,676 sentences against 27,091 / 7,681), and a tenth of
      the training documents is held out for validation. The paper itself quotes BP-MLL, SGM, DATN and SGM-IFC from
      their authors. Our DATN and SGM-IFC follow their abstracts, and DATN learns sentiment from the corpus itself.
  - by: Deng & Ren 2023
    experiments: [meda-nlpcc2018]
    figures:
      s_mc_esfe: {micro_f1: 0.6332, macro_f1: 0.4923, average_precision: 0.7719, hamming_loss: 0.1849, coverage: 1.734, one_error: 0.378, ranking_loss: 0.1694}
      c_mc_esfe: {micro_f1: 0.6059, macro_f1: 0.469, average_precision: 0.7643, hamming_loss: 0.1719, coverage: 1.7592, one_error: 0.3895, ranking_loss: 0.1749}
      meda: {micro_f1: 0.6121, macro_f1: 0.477, average_precision: 0.759, hamming_loss: 0.1696, coverage: 1.7665, one_error: 0.4021, ranking_loss: 0.1775}
      meda_fs: {micro_f1: 0.6302, macro_f1: 0.4942, average_precision: 0.7712, hamming_loss: 0.1728, coverage: 1.7288, one_error: 0.3812, ranking_loss: 0.1681}
    differs: >-
      The paper scores on the task's test set, which we lack. We score on its 507 labelled dev posts, which the paper
      trains on.
  - by: Deng & Ren 2023
    experiments: [baselines-nlpcc2018]
    figures:
      br: {micro_f1: 0.4892, macro_f1: 0.4107, average_precision: 0.6774, hamming_loss: 0.2975, coverage: 2.1645, one_error: 0.4958, ranking_loss: 0.2771}
      cc: {micro_f1: 0.4992, macro_f1: 0.4051, average_precision: 0.6863, hamming_loss: 0.279, coverage: 2.1221, one_error: 0.4883, ranking_loss: 0.2668}
      lp: {micro_f1: 0.4767, macro_f1: 0.3681, average_precision: 0.6704, hamming_loss: 0.2456, coverage: 2.1592, one_error: 0.5159, ranking_loss: 0.2758}
      bp_mll: {micro_f1: 0.5566, macro_f1: 0.4165, average_precision: 0.7478, hamming_loss: 0.2584, coverage: 1.8896, one_error: 0.4002, ranking_loss: 0.2066}
      dpcnn: {micro_f1: 0.4607, macro_f1: 0.3425, average_precision: 0.6422, hamming_loss: 0.242, coverage: 2.3482, one_error: 0.5414, ranking_loss: 0.3231}
      han: {micro_f1: 0.5569, macro_f1: 0.4278, average_precision: 0.7692, hamming_loss: 0.2805, coverage: 1.793, one_error: 0.3758, ranking_loss: 0.1835}
      sgm: {micro_f1: 0.5711, macro_f1: 0.3628, average_precision: 0.6424, hamming_loss: 0.1843, coverage: 2.7813, one_error: 0.4395, ranking_loss: 0.4267}
    differs: >-
      The paper scores on the task's test set, which we lack. We score on its 507 labelled dev posts, which the paper
      trains on.
