title: AFINN words and emoticons
access: pinned
terms: ODbL
shareable: true
citation: Nielsen 2011
references:
  - author: Nielsen, F. Å.
    year: 2011
    title: "A New ANEW: Evaluation of a Word List for Sentiment Analysis in Microblogs"
    booktitle: Proceedings of the ESWC Workshop on Making Sense of Microposts
homepage: https://github.com/fnielsen/afinn
files:
  - name: AFINN-en-165.txt
    url: https://raw.githubusercontent.com/fnielsen/afinn/1d6dfd2b2b8a604eafdd2d175b7a682a0ea0217d/afinn/data/AFINN-en-165.txt
    sha256: 3a06ace6047b203fc1adff0dd3d498ff68528d9206b84242fbce4fc2083a389b
  - name: AFINN-emoticon-8.txt
    url: https://raw.githubusercontent.com/fnielsen/afinn/1d6dfd2b2b8a604eafdd2d175b7a682a0ea0217d/afinn/data/AFINN-emoticon-8.txt
    sha256: 3ac601e37182b0ba183ce90d7b1ad41bed1ed371f5cb758bf577f0285e746e17
