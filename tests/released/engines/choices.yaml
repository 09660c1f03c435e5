port: [north]
