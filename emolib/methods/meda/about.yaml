summary: A multi-label network with a channel for each emotion, which reads the sentences before and learns which emotions come together.
references:
  - author: Deng, J. and Ren, F.
    year: 2023
    title: Multi-Label Emotion Detection via Emotion-Specified Feature Extraction and Emotion Correlation Learning
    journal: IEEE Transactions on Affective Computing
variants:
  s_mc_esfe: A channel for each emotion reads the sentence and its emotion words.
  c_mc_esfe: The channels' predictions for the sentence and those before it, through a GRU.
  meda: The channels with context, and a GRU across emotions that learns which come together.
  meda_fs: A weighted sum of s_mc_esfe, c_mc_esfe and meda.
  "*_no_emotion": As {}, without the lexicon's emotion words.
  "*_at_half": As {}, at a fixed threshold of 0.5.
  meda_cross_entropy: As meda, with cross-entropy in place of the multi-label focal loss.
  meda_ml: As meda, with the multi-label loss but no focal weights.
  w=*: As meda, with w = {} in the focal loss and a fixed threshold of 0.5.
