# What docs/performance.md leads with. Each row names a table in results/benchmarks/BENCHMARK.json.
summary:
  - {task: Scoring with emotions-en, benchmark: ready_prediction, title: Scoring with a ready model}
  - {task: Scoring with a fine-tuned encoder, benchmark: encoder_prediction, title: Scoring with a fine-tuned encoder}
  - {task: Scoring a file with linear, benchmark: bulk_prediction, title: Scoring a file with linear}
  - task: Fine-tuning to the Trainer's best score
    benchmark: encoder_training
    title: Reaching the Trainer's best validation score
  - {task: Building a large file, benchmark: interfaces, title: The default build against an earlier release}
  - {task: Building a small file, benchmark: interfaces, title: "emolib run, from nothing"}
  - {task: A run with nothing to do, benchmark: interfaces, title: "emolib run, idle"}
  - {task: The diff's bootstrap, benchmark: diff, title: "A paired bootstrap over 100,000 test rows"}
  - {task: Encoding with BERT for meda, benchmark: sentence_encoding, title: Encoding with bert-base-chinese, processor: 8-bit}
  - {task: Training meda, benchmark: meda_training, title: Training MEDA, processor: bfloat16}
  - {task: Training edl, benchmark: edl_training, title: Training edl's CNN on ISEAR}
  # Their rivals run in float32.
  - {task: Training the ensemble's CNN, benchmark: ensemble_training, title: Training the ensemble's CNN on EmoBank, ours: "emolib, float32"}
  - {task: Training the ensemble's LSTM, benchmark: ensemble_training, title: Training the ensemble's LSTM on EmoBank, ours: "emolib, float32"}
  - {task: Training the ensemble's GRU, benchmark: ensemble_training, title: Training the ensemble's GRU on EmoBank, ours: "emolib, float32"}
  - {task: Lexicon scores, benchmark: lexicon_scores, title: Lexicon scores of EmoBank}
omit: [custom_layers]
