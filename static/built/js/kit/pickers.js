import{H as o,I as r,J as m}from"../chunks/7MH5KSOH.js";import"../chunks/2JXJVCRN.js";export{m as bidPicker,o as picker,r as stepper};
