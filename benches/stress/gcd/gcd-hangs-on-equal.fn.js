(a,b)=>{do a>b?a-=b:b-=a;while(a-b);return a}
