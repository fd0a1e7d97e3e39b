lambda y:y%2<1<y%100
