title: MSED, stock photographs with captions
access: by_hand
terms: research use, no redistribution
shareable: false
citation: Jia et al. 2022
references:
  - author: Jia, A. and He, Y. and Zhang, Y. and Uprety, S. and Song, D. and Lioma, C.
    year: 2022
    title: "Beyond Emotion: A Multi-Modal Dataset for Human Desire Understanding"
    booktitle: Proceedings of NAACL-HLT
homepage: https://github.com/MSEDdataset/MSED
