title: GoEmotions, Reddit comments with 27 emotions or neutral
access: pinned
terms: Apache-2.0
shareable: true
citation: Demszky et al. 2020
references:
  - author: Demszky, D. and Movshovitz-Attias, D. and Ko, J. and Cowen, A. and Nemade, G. and Ravi, S.
    year: 2020
    title: "GoEmotions: A Dataset of Fine-Grained Emotions"
    booktitle: Proceedings of ACL
files:
  - name: dev.tsv
    url: https://raw.githubusercontent.com/chenyangh/Seq2Emo/6fb4f938cd623de1941072b3ab7b462615e000a3/data/goemotions/dev.tsv
    sha256: 575489c079c9de1097062a01738f998590d6b7ead66dd1c9fd1d2ba01fd8bc62
  - name: ekman_mapping.json
    url: https://raw.githubusercontent.com/chenyangh/Seq2Emo/6fb4f938cd623de1941072b3ab7b462615e000a3/data/goemotions/ekman_mapping.json
    sha256: d6b1fea382917c1685c42e1324a0344106be9390f52a3850ce032656d103a328
  - name: emotions.txt
    url: https://raw.githubusercontent.com/chenyangh/Seq2Emo/6fb4f938cd623de1941072b3ab7b462615e000a3/data/goemotions/emotions.txt
    sha256: 45c3ef86782d2a4d7fedcd6d8c111aa0d0e94720689bd164fac94fefb4495a89
  - name: test.tsv
    url: https://raw.githubusercontent.com/chenyangh/Seq2Emo/6fb4f938cd623de1941072b3ab7b462615e000a3/data/goemotions/test.tsv
    sha256: 0587b2dd8b27b97352adbfc3fb083d46005c8946657fdc2b1ca8b1cc7f1f8be4
  - name: train.tsv
    url: https://raw.githubusercontent.com/chenyangh/Seq2Emo/6fb4f938cd623de1941072b3ab7b462615e000a3/data/goemotions/train.tsv
    sha256: 1c254a142be5c00e80d819b9ae1bbd36d94b2eeb8f4b1271846508d57e57d9c5
