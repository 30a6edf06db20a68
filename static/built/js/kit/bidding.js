import{V as o,W as r,X as m,Y as p,Z as t}from"../chunks/RVZA2JOR.js";import"../chunks/CHPWOIAA.js";export{r as lastCard,o as roundDecision,m as roundPrompt,t as roundTable,p as tricksTaken};
