lambda y:y%4<1and(y%400<1or y%100>0)
