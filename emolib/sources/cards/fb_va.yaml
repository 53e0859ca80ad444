title: Facebook posts with valence and arousal
access: pinned
terms: GPLv3
shareable: true
citation: Preoţiuc-Pietro et al. 2016
references:
  - author: Preoţiuc-Pietro, D. and Schwartz, H. A. and Park, G. and others
    year: 2016
    title: Modelling Valence and Arousal in Facebook Posts
    booktitle: Proceedings of WASSA
homepage: https://github.com/wwbp/additional_data_sets
files:
  - name: dataset-fb-valence-arousal-anon.csv
    url: https://raw.githubusercontent.com/wwbp/additional_data_sets/2f51266add949268cd321a2d0568fd9f39da810c/valence_arousal/dataset-fb-valence-arousal-anon.csv
    sha256: 303898828e8bace5d132783275bbead1b846c293c1d6b09f07d6f1674ebda47c
