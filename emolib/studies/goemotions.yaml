title: Models for English texts that have no labels, trained on GoEmotions' 28 labels or Ekman's six

params:
  corpora:
    goemotions: {reader: goemotions, path: data/raw/goemotions}
    goemotions_ekman: {reader: goemotions, path: data/raw/goemotions, options: {taxonomy: ekman}}

  experiments:
    linear-goemotions: &linear {method: linear, corpus: goemotions, lexicon: none, features: none, targets: none, metric: macro_f1}
    linear-goemotions_ekman: {<<: *linear, corpus: goemotions_ekman}

quotes:
  - by: Demszky et al. 2020
    experiments: [linear-goemotions]
    figures:
      bert: {macro_f1: 0.46}
    same_rows: true
    differs: The split and labels are the same. The paper fine-tunes BERT.
  - by: Chochlakis et al. 2023 (Demux)
    experiments: [linear-goemotions]
    figures: {best_published: {macro_f1: 0.523}}
    differs: The figure is the authors' own. We did not check that their rows are ours.
