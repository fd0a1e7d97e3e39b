lambda l:sorted(l,key=abs)[-2]
