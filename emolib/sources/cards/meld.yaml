title: MELD, dialogues from Friends
access: pinned
terms: GPL 3.0
shareable: true
citation: Poria et al. 2019
references:
  - author: Poria, S. and Hazarika, D. and Majumder, N. and Naik, G. and Cambria, E. and Mihalcea, R.
    year: 2019
    title: "MELD: A Multimodal Multi-Party Dataset for Emotion Recognition in Conversations"
    booktitle: Proceedings of ACL
homepage: https://github.com/declare-lab/MELD
files:
  - name: dev_sent_emo.csv
    url: https://raw.githubusercontent.com/declare-lab/MELD/2d2011b409d3ca2d7e94460cd007d434b1d0a102/data/MELD/dev_sent_emo.csv
    sha256: 2e89c6f8aa182d6f62f8c6331aece905ac7273ca4999660bfb5213e1d0370c1c
  - name: test_sent_emo.csv
    url: https://raw.githubusercontent.com/declare-lab/MELD/2d2011b409d3ca2d7e94460cd007d434b1d0a102/data/MELD/test_sent_emo.csv
    sha256: 8d37103938f7067600839fe29d5a114a6cd1bcdafb75bec101e06464c5006888
  - name: train_sent_emo.csv
    url: https://raw.githubusercontent.com/declare-lab/MELD/2d2011b409d3ca2d7e94460cd007d434b1d0a102/data/MELD/train_sent_emo.csv
    sha256: d2fa2d6529cf03cac2989efec05c9b27d8fd2f4c8fc5974c7ae88aa537fa02db
