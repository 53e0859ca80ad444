title: MSED, stock photographs with captions
access: by_hand
terms: research use, no redistribution
shareable: false
citation: Jia et al. 2022
homepage: https://github.com/MSEDdataset/MSED
