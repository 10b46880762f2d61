"""Identity from ECGs by WT-UKF and IPSO-SVM."""
