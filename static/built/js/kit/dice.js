import{aa as o,ba as r,ca as m}from"../chunks/RVZA2JOR.js";import"../chunks/CHPWOIAA.js";export{r as dice,o as die,m as followsDice};
