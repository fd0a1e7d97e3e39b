r(a,s,w,b)char*a,*b;{printf("%s%*.*s%c%-*.*s%s\n",a,w,s/2,"oooo","|O"[s%2],w,s/2,"oooo",b);}
f(n,k,i,s){k=n?(n+22)/23:1;for(i=0;i<k;puts("  ''-!-''"))s=(n+i++)/k,puts("    _V_\n  /(@I@)\\"),
r(" /",s/3,3,"\\"),r("|",s/3+s%3,4,"|"),r(" \\",s/3,3,"/");}
