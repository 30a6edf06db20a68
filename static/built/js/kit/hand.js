import{R as o}from"../chunks/RVZA2JOR.js";import"../chunks/CHPWOIAA.js";export{o as hand};
