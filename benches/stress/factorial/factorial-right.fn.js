f=n=>n?n*f(n-1):1
