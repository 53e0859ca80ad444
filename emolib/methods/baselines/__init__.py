"""Classic multi-label classifiers: BR, CC, LP, BP-MLL, DPCNN, HAN and SGM."""
