n=>{for(i=n;n%--i;);return i==1}
