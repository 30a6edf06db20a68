import"../chunks/RVZA2JOR.js";import"../chunks/CHPWOIAA.js";
