lambda a,b:max(d for d in range(1,max(a,b)//2+2)if a%d+b%d<1)
