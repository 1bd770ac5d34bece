throw { code: 404 }; // panics: uncaught { code: 404 }
