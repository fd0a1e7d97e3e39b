f=lambda n:n if n<2else f(n-1)+f(n-2)
