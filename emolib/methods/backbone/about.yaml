variants:
  backbone: The fine-tuned encoder, with one output for each label of the joined corpora.
