import { offerToPassOn } from "../passing-on.js";

offerToPassOn((url) => ({ url }));
