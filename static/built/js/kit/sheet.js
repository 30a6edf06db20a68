import{K as o,L as r,M as m}from"../chunks/RVZA2JOR.js";import"../chunks/CHPWOIAA.js";export{r as rowsOf,m as scoreSheet,o as signed};
