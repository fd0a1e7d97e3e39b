lambda n:sum(n%-~i<1for i in range(n))==2
