String r(String a,int s,int w,String b){String p=" ".repeat(w-s/2),o="oooo".substring(4-s/2);return a+p+o+(s%2>0?"O":"|")+o+p+b+"\n";}
String f(int n){var o=new StringBuilder();for(int k=n>0?(n+22)/23:1,i=0,s;i<k;o.append("    _V_\n  /(@I@)\\\n"+r(" /",s/3,3,"\\")+r("|",s/3+s%3,4,"|")+r(" \\",s/3,3,"/")+"  ''-!-''\n"))s=(n+i++)/k;return o+"";}
