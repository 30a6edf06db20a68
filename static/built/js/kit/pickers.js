import{H as o,I as r,J as m}from"../chunks/RVZA2JOR.js";import"../chunks/CHPWOIAA.js";export{m as bidPicker,o as picker,r as stepper};
