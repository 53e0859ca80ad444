# The papers of pretrained models, by a part of the model's name. The first that matches is cited.
MiniLM:
  - author: Wang, W. and Wei, F. and Dong, L. and Bao, H. and Yang, N. and Zhou, M.
    year: 2020
    title: "MiniLM: Deep Self-Attention Distillation for Task-Agnostic Compression of Pre-Trained Transformers"
    booktitle: Advances in Neural Information Processing Systems
  - &sbert
    author: Reimers, N. and Gurevych, I.
    year: 2019
    title: "Sentence-BERT: Sentence Embeddings using Siamese BERT-Networks"
    booktitle: Proceedings of EMNLP-IJCNLP
sentence-transformers/: [*sbert]
distilbert/:
  - author: Sanh, V. and Debut, L. and Chaumond, J. and Wolf, T.
    year: 2019
    title: "DistilBERT, a Distilled Version of BERT: Smaller, Faster, Cheaper and Lighter"
    url: https://arxiv.org/abs/1910.01108
FacebookAI/xlm-roberta:
  - author: Conneau, A. and Khandelwal, K. and Goyal, N. and others
    year: 2020
    title: Unsupervised Cross-lingual Representation Learning at Scale
    booktitle: Proceedings of ACL
FacebookAI/roberta:
  - author: Liu, Y. and Ott, M. and Goyal, N. and others
    year: 2019
    title: "RoBERTa: A Robustly Optimized BERT Pretraining Approach"
    url: https://arxiv.org/abs/1907.11692
google-bert/:
  - author: Devlin, J. and Chang, M.-W. and Lee, K. and Toutanova, K.
    year: 2019
    title: "BERT: Pre-training of Deep Bidirectional Transformers for Language Understanding"
    booktitle: Proceedings of NAACL-HLT
microsoft/resnet:
  - author: He, K. and Zhang, X. and Ren, S. and Sun, J.
    year: 2016
    title: Deep Residual Learning for Image Recognition
    booktitle: Proceedings of CVPR
