lambda n:n>1and pow(2,n,n)==2%n and n%3+(n==3)>0
