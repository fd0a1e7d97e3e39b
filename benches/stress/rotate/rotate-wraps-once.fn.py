lambda l,n:(l*3)[2*len(l)-n:][:len(l)]
