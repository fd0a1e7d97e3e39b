f=lambda n:n<1or n*f(n-1)
