"""An α-β filter whose gains come from a DBN, DELM or SVM."""
