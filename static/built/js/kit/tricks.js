import{S as o,T as r,U as m}from"../chunks/RVZA2JOR.js";import"../chunks/CHPWOIAA.js";export{o as trick,m as trickPrompt,r as trickTable};
