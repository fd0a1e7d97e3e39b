f=(a,b)=>b?f(b,a%b):a
