import{P as o,Q as r}from"../chunks/RVZA2JOR.js";import"../chunks/CHPWOIAA.js";export{o as moving,r as withMotion};
