title: Fairy Tales, the high-agreement sentences
access: pinned
terms: free use, keeping the notice in readme.txt
shareable: true
citation: Alm, Roth & Sproat 2005
references:
  - author: Alm, C. O. and Roth, D. and Sproat, R.
    year: 2005
    title: "Emotions from Text: Machine Learning for Text-based Emotion Prediction"
    booktitle: Proceedings of HLT-EMNLP
files:
  - name: GrimmsAll4labsagree.txt
    url: https://raw.githubusercontent.com/GihanMora/emo_detector_new/e040403acd90c2507cb2adbc1d827b20700a1403/datasets/GrimmsAll4labsagree.txt
    sha256: 55a0a07e5a69491cff18bb7da1ef6114b23c18b1c8782721ab6e87d2ac7c6b5d
  - name: Potter167All4labsagree.txt
    url: https://raw.githubusercontent.com/GihanMora/emo_detector_new/e040403acd90c2507cb2adbc1d827b20700a1403/datasets/Potter167All4labsagree.txt
    sha256: be4b0ee0a69fcc14ef3526e9924b7143fd6ad4a4e3e3f9b20c8c3478ab70980d
  - name: hcand460All4labsagree.txt
    url: https://raw.githubusercontent.com/GihanMora/emo_detector_new/e040403acd90c2507cb2adbc1d827b20700a1403/datasets/hcand460All4labsagree.txt
    sha256: 515bba2e02c8cb234dc89473bf8a7264db6be095d6cefe46d16cd3c058f700e2
  - name: readme.txt
    url: https://raw.githubusercontent.com/GihanMora/emo_detector_new/e040403acd90c2507cb2adbc1d827b20700a1403/datasets/Potter/readme.txt
    sha256: 32b106c553cf2981d6cb5f113309e3828552b14a5ffe0b6d82365833e6d2cf5d
