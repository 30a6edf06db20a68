import{$ as r,_ as o}from"../chunks/RVZA2JOR.js";import"../chunks/CHPWOIAA.js";export{r as disc,o as grid};
