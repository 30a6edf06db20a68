import{V as o,W as r,X as m,Y as p,Z as t}from"../chunks/7MH5KSOH.js";import"../chunks/2JXJVCRN.js";export{r as lastCard,o as roundDecision,m as roundPrompt,t as roundTable,p as tricksTaken};
