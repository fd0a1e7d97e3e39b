f=lambda l,n:n and f(l[-1:]+l[:-1],n-1)or l
