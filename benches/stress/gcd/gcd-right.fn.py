f=lambda a,b:b and f(b,a%b)or a
