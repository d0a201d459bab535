export { default } from "shelter-button";
