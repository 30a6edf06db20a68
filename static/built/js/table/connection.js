import{ea as o,fa as r,ga as m,ha as p}from"../chunks/RVZA2JOR.js";import"../chunks/CHPWOIAA.js";export{o as connect,r as hear,p as send,m as sendOnceConnected};
