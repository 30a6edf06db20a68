import{S as o,T as r,U as m}from"../chunks/7MH5KSOH.js";import"../chunks/2JXJVCRN.js";export{o as trick,m as trickPrompt,r as trickTable};
