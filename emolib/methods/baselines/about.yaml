summary: The classic multi-label classifiers that MEDA's paper compares with.
variants:
  br:
    summary: Binary relevance. Each label has its own naive Bayes classifier of the sentence vector.
    references:
      - author: Luaces, O. and Díez, J. and Barranquero, J. and del Coz, J. J. and Bahamonde, A.
        year: 2012
        title: Binary Relevance Efficacy for Multilabel Classification
        journal: Progress in Artificial Intelligence
  cc:
    summary: A classifier chain. Each label's classifier also reads the labels before it.
    references:
      - author: Read, J. and Pfahringer, B. and Holmes, G. and Frank, E.
        year: 2011
        title: Classifier Chains for Multi-label Classification
        journal: Machine Learning
  lp: Label powerset. Each combination of labels is one class.
  bp_mll:
    summary: One hidden layer over the sentence vector, trained to rank true labels above false ones.
    references:
      - author: Zhang, M.-L. and Zhou, Z.-H.
        year: 2006
        title: Multilabel Neural Networks with Applications to Functional Genomics and Text Categorization
        journal: IEEE Transactions on Knowledge and Data Engineering
  dpcnn:
    summary: A deep pyramid of convolutions over the words.
    references:
      - author: Johnson, R. and Zhang, T.
        year: 2017
        title: Deep Pyramid Convolutional Neural Networks for Text Categorization
        booktitle: Proceedings of ACL
  han:
    summary: Attention over the words, then over the sentence and its context.
    references:
      - author: Yang, Z. and Yang, D. and Dyer, C. and He, X. and Smola, A. and Hovy, E.
        year: 2016
        title: Hierarchical Attention Networks for Document Classification
        booktitle: Proceedings of NAACL-HLT
  sgm:
    summary: An LSTM that writes the labels one after another.
    references:
      - author: Yang, P. and Sun, X. and Li, W. and Ma, S. and Wu, W. and Wang, H.
        year: 2018
        title: "SGM: Sequence Generation Model for Multi-label Classification"
        booktitle: Proceedings of COLING
  datn:
    summary: Two attention networks, one of which is shared with sentiment classification.
    references:
      - author: Yu, J. and Marujo, L. and Jiang, J. and Karuturi, P. and Brendel, W.
        year: 2018
        title: Improving Multi-label Emotion Classification via Sentiment Classification with Dual Attention Transfer Network
        booktitle: Proceedings of EMNLP
  sgm_ifc:
    summary: SGM with a convolutional encoder and an initialised fully connected layer.
    references:
      - author: Liao, W. and Wang, Y. and Yin, Y. and Zhang, X. and Ma, P.
        year: 2020
        title: Improved Sequence Generation Model for Multi-label Classification via CNN and Initialized Fully Connection
        journal: Neurocomputing
